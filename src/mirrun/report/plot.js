
// The plot of register pressure: a step line over the listing's rows for each register file,
// dashed before the pass and solid after it.

const REGISTER_FILES = ["SGPR", "VGPR", "AGPR"];

// A row without an instruction on this side keeps the pressure of the row above.
function pressureSeries(rows, side, file) {
  let pressure = 0;
  return rows.map(row => pressure = row[side]?.pressure[file] ?? pressure);
}

function stepPath(series) {
  const steps = series.map((value, i) => value === series[i - 1] ? "" : `H${i}V${-value}`);
  return `M0 0${steps.join("")}H${series.length}`;
}

// Returns the peaks of each file that is in use.  `onPick` is given a row.
function drawPlot(svg, rows, onPick) {
  const peaks = [];
  let highest = 1;
  svg.replaceChildren();
  REGISTER_FILES.forEach((name, file) => {
    const sides = ["before", "after"].map(side => {
      const series = pressureSeries(rows, side, file);
      return { side, series, peak: series.reduce((a, b) => Math.max(a, b), 0) };
    });
    if (!sides.some(({ peak }) => peak)) return;
    for (const { side, series, peak } of sides) {
      addShape(svg, "path", { d: stepPath(series), class: `${name} ${side}` });
      highest = Math.max(highest, peak);
    }
    peaks.push({ name, before: sides[0].peak, after: sides[1].peak });
  });
  svg.setAttribute("viewBox", `0 ${-1.05 * highest} ${rows.length} ${1.1 * highest}`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.onclick = event => {
    const { left, width } = svg.getBoundingClientRect();
    onPick(rows[Math.floor((event.clientX - left) / width * rows.length)]);
  };
  return peaks;
}
