// The picture at the top of a sheet. marks.typ comes before it.
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
#set text(font: "DejaVu Sans", size: 8pt, fill: ink, ligatures: false)
#set par(leading: 0.9em)
#canvas(data.width, data.height, data.marks)
#place(horizon, dx: data.indent * 1pt, data.lines.join(linebreak()))
