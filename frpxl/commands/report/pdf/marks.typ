// The colours, and the marks of a picture. typesetter.py puts this before each document.
#let data = json(bytes(sys.inputs.data))

#let (ink, grey, rule, pale, accent) = ("#1F2933", "#5F6B76", "#D5DAE0", "#F2F4F7", "#8A3B12").map(rgb)
#let maths(source) = if source != "" { eval(source, mode: "math") }

#let strokes = (
  frp: (paint: accent, thickness: 2.2pt, join: "round"),
  thin: 0.4pt + grey,
  grid: 0.3pt + rule,
  strength: 1.3pt + accent,
  bare: (paint: grey, thickness: 0.9pt, dash: "dashed"),
)
#let fills = (concrete: rgb("#E9ECEF"), "frp face": accent.transparentize(55%), strain: rgb("#DCE6F1"), solid: ink)
#let dots = (steel: (2pt, ink), load: (2.6pt, rgb("#9B1C1C")), "other loads": (1.4pt, rgb("#1F4E79")))

#let lettering(mark) = {
  let (x, y) = mark.at.map(value => value * 1pt)
  let (side, shift) = (left: (left, 0pt), center: (center, -60pt), right: (right, -120pt)).at(mark.align)
  let body = box(width: 120pt, height: 10pt, align(side + horizon, if mark.math { maths(mark.text) } else { mark.text }))
  place(dx: x + shift, dy: y - 5pt, if mark.upright { rotate(-90deg, body) } else { body })
}

#let shape(mark) = {
  let points = mark.points.map(((x, y)) => (x * 1pt, y * 1pt))
  if mark.look in dots {
    let (radius, colour) = dots.at(mark.look)
    for (x, y) in points { place(dx: x - radius, dy: y - radius, circle(radius: radius, fill: colour)) }
  } else if mark.look in fills {
    place(polygon(fill: fills.at(mark.look), stroke: if mark.look != "frp face" { 0.5pt + ink }, ..points))
  } else if points.len() > 0 {
    place(curve(stroke: strokes.at(mark.look), curve.move(points.first()), ..points.slice(1).map(curve.line)))
  }
}

#let canvas(width, height, marks) = block(width: width * 1pt, height: height * 1pt, above: 4pt, for mark in marks {
  if mark.look == "text" { lettering(mark) } else { shape(mark) }
})
