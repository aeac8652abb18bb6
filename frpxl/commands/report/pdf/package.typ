// The calculation package. All of its content comes as JSON, from writing.py. marks.typ comes before it.

#let (good, doubtful, bad) = (("#DFF2E1", "#1B5E20"), ("#FFE9B8", "#6B4700"), ("#FBDCDA", "#9B1C1C"))
#let colours = (OK: good, met: good, Caution: doubtful, Incomplete: doubtful)
#let solved-colour = rgb("#E6DDF3")

#let small(body) = text(size: 7.5pt, fill: grey, body)
#let chip(word) = {
  let (back, front) = colours.at(word, default: bad).map(rgb)
  box(fill: back, inset: (x: 4pt), outset: (y: 2.5pt), radius: 2pt, text(fill: front, weight: "bold", word))
}
// A long name may have no space at which its line could break.
#let name(body) = {
  show regex("\\S{13,}"): word => word.text.clusters().map(box).join()
  body
}
#let titles(..words) = table.header(..words.pos().map(word => table.cell(fill: pale, strong(word))))

#set document(title: if data.project == "" { "Calculation package" } else { data.project })
#set text(size: 9pt, fill: ink, lang: "en")
#set par(leading: 0.5em)
#set table(stroke: (_, _) => (bottom: 0.4pt + rule), inset: (x: 3pt, y: 3.5pt))
#set table.cell(breakable: false)
#show heading.where(level: 1): set text(size: 15pt, fill: accent)
#show heading.where(level: 2): set text(size: 10.5pt)
#set heading(bookmarked: false)
#show heading.where(level: 1): set heading(bookmarked: true)

// The package is set in parts, so each part counts its own pages. `end` labels its last one.
#let sheet(title, part, end, body) = page(
  paper: data.paper,
  margin: (x: 18mm, top: 20mm, bottom: 18mm),
  header: small[#data.project #if data.revision != "" [· Revision #data.revision] #h(1fr) #title],
  footer: small[frpxl calculation package #h(1fr) #context [#part, page #counter(page).display() of #counter(page).at(end).first()]],
  body,
)

#let picture(drawing) = block(breakable: false, {
  set text(size: 7.5pt)
  align(center, strong(drawing.title))
  canvas(drawing.width, drawing.height, drawing.marks)
})

// A member's pages

#let inputs(rows) = table(
  columns: (auto, 1fr, 23%),
  align: (left, left, right),
  inset: (x: 3pt, y: 2.6pt),
  ..rows
    .map(row => {
      let description = text(size: 8pt, row.description) + if row.origin != "" { small[ (#row.origin)] }
      if row.symbol == "" { ([], table.cell(colspan: 2, [#description #h(1fr) #row.value])) } else {
        (maths(row.symbol), description, row.value)
      }
    })
    .flatten(),
)

#let step(row) = (
  text(size: 8pt, row.description + " ") + text(size: 6.5pt, fill: grey, row.source),
  {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    // Each part starts a new line unless it fits on the one before.
    if row.formula != "" { box(maths(row.formula)) }
    if row.numbers != "" { if row.numbers.starts-with("=") [ ] else [: #h(1em)] + box(maths(row.numbers)) }
    if row.reasons != "" and row.numbers.len() > 70 { linebreak() }
    if row.reasons != "" [ #h(0.7em) #box(small[as #maths(row.reasons)])]
    if row.remark != "" [ #h(0.7em) #box(small(row.remark))]
  },
  if row.kind == "step" { strong(row.result) } else if row.kind == "solved" {
    highlight(fill: solved-colour, extent: 2pt, emph(row.result))
  } else { chip(row.result) },
)

#let calculation(member) = {
  let short = member.names.first() + if member.names.len() > 1 [ and #(member.names.len() - 1) more]
  let (title, end) = ([#member.number. #short], label("end " + str(member.number)))
  sheet(name(title), [Calculation #member.number of #data.total], end, {
    counter(page).update(1)
    heading(name(title))
    if member.names.len() > 1 [These members are identical: #name(member.names.join("; ")).]
    block[#chip(member.level) #h(0.5em) #strong(member.title)]
    list(..member.notes)
    grid(columns: (1fr, 1fr), align: center, ..member.pictures.map(picture))
    heading(level: 2)[Inputs]
    let half = calc.ceil(member.inputs.len() / 2)
    grid(columns: (1fr, 1fr), gutter: 12pt, inputs(member.inputs.slice(0, half)), inputs(member.inputs.slice(half)))
    if member.loads != none {
      let loads = member.loads
      heading(level: 2)[Loads, the worst first]
      table(
        columns: (1fr,) + (auto,) * (loads.header.len() - 1),
        align: (x, _) => if x == 0 { left } else { right },
        inset: (x: 6pt, y: 2.6pt),
        titles(..loads.header.zip(loads.units).map(((name, unit)) => maths(name) + if unit != "" [ (#unit)])),
        ..loads.rows.flatten(),
      )
      small[The steps below are for the first.#if loads.more > 0 [ #loads.more less severe loads are not listed.]]
    }
    heading(level: 2)[Calculation]
    table(
      columns: (31%, 1fr, 12%),
      align: (left + horizon, left + horizon, right + horizon),
      inset: (x: 3pt, y: 3.2pt),
      titles[Step][Formula, and the numbers put in][Result],
      ..member.steps.map(step).flatten(),
    )
    [#small(member.at("not checked"))#metadata(none)#end]
  })
}

// The pages before them

#let front-sheet(title, body) = sheet(title, [Cover, basis and summary], <front-end>, body)

#let cover(front) = front-sheet([], {
  v(25mm)
  text(size: 26pt, fill: accent, weight: "bold")[Calculation package]
  block(above: 10pt, text(size: 13pt)[Strengthening of concrete with bonded FRP])
  v(10mm)
  set text(size: 10.5pt)
  let facts = front.cover + (("Calculations", [#data.total, on #front.pages pages after the summary]),)
  table(columns: (32mm, 1fr), inset: (y: 7pt), ..facts.map(((name, value)) => (strong(name), value)).flatten())
  v(6mm)
  table(
    columns: (32mm, 14mm, 1fr),
    stroke: none,
    inset: (y: 5pt),
    ..front.tally.map(((level, count, meaning)) => (chip(level), str(count), meaning)).flatten(),
  )
  if front.at("left out").len() > 0 {
    heading(level: 2)[Not in this package]
    list(..front.at("left out").map(line => text(size: 9pt, line)))
  }
  for warning in front.warnings { block(text(size: 9pt, warning)) }
  v(1fr)
  table(
    columns: (32mm, 1fr, 1fr, 30mm),
    rows: (auto, 14mm),
    align: horizon,
    stroke: 0.4pt + grey,
    inset: 6pt,
    titles[][Name][Signature][Date],
    strong[Prepared by], front.author, [], [],
    strong[Checked by], [], [], [],
    strong[Approved by], [], [], [],
  )
})

#let basis(front) = front-sheet([Basis of design], {
  heading[Basis of design]
  [#front.caveat Each rule carries its evidence:]
  list(..front.evidence.map(((word, meaning)) => [#strong(word): #meaning]))
  [
    A value that is #highlight(fill: solved-colour)[_marked so_] was found by a search, and has no formula.
    Results are printed to four digits. The numbers that are put in have as many as it takes to give that result.
  ]
  for check in front.checks {
    heading(level: 2, check.title)
    [#check.scope #strong(check.at("not checked"))]
    table(columns: (24%, 10%, 1fr), titles[Source][Evidence][Rules used], ..check.rules.flatten())
  }
  heading(level: 2)[How the input was read]
  set text(size: 7.5pt)
  for line in front.reading { par(line) }
})

#let summary(front) = front-sheet([Summary], {
  heading[Summary, the worst first]
  table(
    columns: (16%, auto, auto, auto, auto, auto, auto, 1fr, auto),
    align: (x, _) => if x in (0, 1, 2, 7) { left } else { right },
    titles[Member][Check][Status][Plies][Needed][Utilisation][Fabric][Why it is not OK][Calc.],
    ..front
      .summary
      .map(row => (
        name(row.name),
        row.check,
        chip(row.level),
        row.plies,
        row.needed,
        row.utilisation,
        row.fabric,
        text(size: 7.5pt, row.notes),
        [#row.calculation],
      ))
      .flatten(),
  )
  heading[Quantities of fabric]
  if front.fabric.len() == 0 [No fabric is counted: these members need none, or their check gives no quantity.] else {
    table(
      columns: (1fr, auto, auto, 35%),
      align: (left, right, right, left),
      inset: (x: 5pt),
      titles[Product][Members][Fabric][Not counted: it fails, or has no design or no length],
      ..front.fabric.map(row => (row.product, str(row.members), strong(row.area), name(row.left_out.join("; ") + ""))).flatten(),
    )
    small[The areas have one lap a ply where a lap is given, and no waste. U-wraps at the ends of beams are not counted.]
  }
  [#metadata(none)<front-end>]
})

#if "front" in data { for part in (cover, basis, summary) { part(data.front) } }
#for member in data.at("calculations", default: ()) { calculation(member) }
