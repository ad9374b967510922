
// The listing and the controls.  Text from the input reaches the page only as text nodes.

const ROWS_PER_CHUNK = 64;
// Comments, quoted names and the other things that start with % are matched to be passed over.
const TOKEN = /"[^"]*"|\/\*.*?\*\/|%(?:bb|ir|ir-block|stack|fixed-stack|subreg|const|jump-table)\.|([%$][\w-]+)/g;

const byId = id => document.getElementById(id);
const functionNames = [...document.querySelectorAll("script.name")];
let shown, mentions, soughtRow, litMentions = [];

function add(parent, tag, className, text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// Registers are shown under the numbers that the input, and therefore the reasons, give them.
function registerName(printed) {
  const number = /^%\d+$/.test(printed) ? Number(printed.slice(1)) : NaN;
  const written = shown.registers[number] ?? -1;
  if (written >= 0) return `%${written}`;
  return shown.writtenNumbers.has(number) ? `%new${number}` : printed;
}

function addCode(row, line, className) {
  const cell = add(row.element, "div", `code ${line ? className : ""}`);
  const text = line?.text ?? "", equals = text.indexOf(" = ");
  let copied = 0;
  cell.classList.toggle("label", text.startsWith("bb."));
  for (const { 1: printed, index } of text.matchAll(TOKEN)) {
    if (!printed) continue;
    const lead = text.slice(copied, index), name = registerName(printed);
    const defines = index < equals || /\b(implicit-)?def ([a-z-]+ )*$/.test(lead);
    cell.append(lead);
    const element = add(cell, "span", defines ? "register definition" : "register", name);
    if (!mentions.has(name)) mentions.set(name, []);
    mentions.get(name).push({ row, element, defines, isAfter: line === row.after });
    copied = index + printed.length;
  }
  cell.append(text.slice(copied));
}

function addRow(chunk, row) {
  const isQuiet = !row.isChanged && !row.events.length && !row.after.text.startsWith("bb.");
  row.element = add(chunk, "div", isQuiet ? "row quiet" : "row");
  add(row.element, "div", "number", (row.before ?? row.after).inputLine ?? "");
  addCode(row, row.before, row.isChanged ? "removed" : "");
  addCode(row, row.after, row.isChanged ? "added" : "");
  for (const [rule, applied, reason] of row.events) {
    const verdict = applied ? "applied" : "declined";
    const note = add(row.element, "div", `reason ${verdict}`);
    add(note, "b", "", `${rule} ${verdict}: `);
    note.append(reason);
  }
}

function linesOf(state) {
  return state.lines.map(([text, id, inputLine, ...pressure], index) =>
    ({ text, id, inputLine, pressure, index }));
}

// A reason goes to its instruction or, if the pass both made and erased that, to its input line.
function rowsOf(earlier, state) {
  const before = linesOf(earlier), after = linesOf(state);
  const byInstruction = new Map(), byInputLine = new Map();
  const rows = (state.rows ?? after.map((_, i) => [i, i])).map(([i, j]) =>
    ({ before: before[i], after: after[j], isChanged: before[i]?.text !== after[j]?.text, events: [] }));
  for (const side of ["after", "before"])
    for (const row of rows) {
      byInstruction.set(row[side]?.id, row);
      byInputLine.set(row[side]?.inputLine, row);
    }
  for (const event of state.events ?? [])
    (byInstruction.get(event[3]) ?? byInputLine.get(event[4]) ?? rows[0]).events.push(event);
  return rows;
}

function seek(row) {
  if (!row) return;
  soughtRow?.element.classList.remove("sought");
  soughtRow = row;
  row.element.classList.remove("quiet");
  row.element.classList.add("sought");
  row.element.scrollIntoView({ block: "center" });
}

// Each press goes to the next of the mentions.
function addStepper(parent, className, noun, chosen) {
  const rows = [...new Set(chosen.map(mention => mention.row))];
  const button = add(parent, "button", className, counted(rows.length, noun));
  let next = 0;
  button.onclick = () => seek(rows[next++ % rows.length]);
}

function lightRegister(name) {
  const panel = byId("register");
  for (const { element } of litMentions) element.classList.remove("lit");
  litMentions = mentions.get(name) ?? [];
  for (const { element } of litMentions) element.classList.add("lit");
  panel.replaceChildren(name ? "" : "Click a register to light its definition and its uses.");
  for (const [side, isAfter] of name ? [["before", false], ["after", true]] : []) {
    const line = add(panel, "div", "", `${name} ${side}: `);
    const here = litMentions.filter(mention => mention.isAfter === isAfter);
    addStepper(line, "lit definition", "definition", here.filter(mention => mention.defines));
    addStepper(line, "lit", "use", here.filter(mention => !mention.defines));
  }
}

function showListing(rows, pass) {
  const listing = document.createDocumentFragment(), heading = add(listing, "div", "row heading");
  let chunk;
  mentions = new Map();
  add(heading, "div", "number", "line");
  add(heading, "div", "code", pass ? `before ${pass}` : "as loaded");
  add(heading, "div", "code", pass ? `after ${pass}` : "no pass ran");
  rows.forEach((row, i) =>
    addRow(chunk = i % ROWS_PER_CHUNK ? chunk : add(listing, "div", "chunk"), row));
  byId("listing").replaceChildren(listing);
}

function changedBlocks(rows, blocks) {
  const byLine = new Map(blocks.map(([number, line]) => [line, number])), changed = new Set();
  let block;
  for (const row of rows) {
    block = byLine.get(row.after?.index) ?? block;
    if (row.isChanged) changed.add(block);
  }
  return changed;
}

// Step 0 is the function as loaded, which is shown only if no pass ran to its end.
function showStep(step) {
  const state = shown.states[step], rows = rowsOf(shown.states[Math.max(step - 1, 0)], state);
  [...byId("passes").children].forEach((tab, i) => tab.setAttribute("aria-pressed", i + 1 === step));
  showListing(rows, state.pass);
  lightRegister(null);
  drawGraph(byId("graph"), state.blocks, changedBlocks(rows, state.blocks),
            line => seek(rows.find(row => row.after?.index === line)));
  byId("peaks").replaceChildren();
  for (const { name, before, after } of drawPlot(byId("plot"), rows, seek))
    add(byId("peaks"), "div", name, `${name} peak: ${before} before (dashed), ${after} after`);
}

function showFunction(index) {
  const rewrites = state => state.events.filter(([, applied]) => applied).length;
  shown = JSON.parse(functionNames[index].nextElementSibling.textContent);
  shown.writtenNumbers = new Set(shown.registers);
  document.title = `${shown.file}: mirrun report`;
  byId("origin").textContent = `${shown.file} on ${shown.target}`;
  byId("passes").replaceChildren();
  shown.states.slice(1).forEach((state, i) => {
    const label = `${state.pass} (${counted(rewrites(state), "rewrite")})`;
    add(byId("passes"), "button", "", label).onclick = () => showStep(i + 1);
  });
  showStep(Math.min(1, shown.states.length - 1));
  byId("listing").scrollTop = 0;
}

for (const name of functionNames) add(byId("function"), "option", "", JSON.parse(name.textContent));
byId("function").onchange = event => showFunction(event.target.selectedIndex);
byId("brief").onchange = event => byId("listing").classList.toggle("brief", event.target.checked);
byId("listing").onclick = ({ target }) =>
  target.classList.contains("register") && lightRegister(target.textContent);
if (functionNames.length) showFunction(0);
else byId("listing").textContent = "The input has no function that loads.";
