"use strict";
// The control-flow graph.  Blocks stand in ranks, each below all that lead forward to it.  An edge
// that skips a rank runs down a lane on the right, and one that closes a loop up a lane on the left.

const NODE = { width: 56, height: 20, gap: 10, rankGap: 24, laneGap: 7 };

function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

// Without recursion, which a long chain of blocks would exhaust.
function reversePostorder(nodes) {
  const order = [], seen = new Set();
  for (const root of nodes) {
    const stack = seen.has(root) ? [] : [{ node: root, next: 0 }];
    seen.add(root);
    while (stack.length) {
      const top = stack.at(-1), successor = top.node.successors[top.next++];
      if (!successor) {
        order.push(stack.pop().node);
      } else if (!seen.has(successor)) {
        seen.add(successor);
        stack.push({ node: successor, next: 0 });
      }
    }
  }
  return order.reverse();
}

// Returns half the width of the widest rank, and the height.
function placeNodes(nodes) {
  const ranks = [], pitch = NODE.width + NODE.gap;
  for (const node of reversePostorder(nodes)) {
    node.isRanked = true;
    for (const successor of node.successors)
      if (!successor.isRanked) successor.rank = Math.max(successor.rank, node.rank + 1);
  }
  for (const node of nodes) (ranks[node.rank] ??= []).push(node);
  for (const rank of ranks)
    rank.forEach((node, i) => {
      node.x = (i - (rank.length - 1) / 2) * pitch;
      node.y = NODE.rankGap + node.rank * (NODE.height + NODE.rankGap);
    });
  const widest = ranks.reduce((most, rank) => Math.max(most, rank.length), 0);
  return [widest * pitch / 2, NODE.rankGap + ranks.length * (NODE.height + NODE.rankGap)];
}

// Gives each edge the first lane that is free along its way, and returns the number of lanes.
function assignLanes(edges) {
  const busyUntil = [];
  for (const edge of edges.sort((a, b) => a.top - b.top)) {
    const free = busyUntil.findIndex(end => end < edge.top);
    edge.lane = free < 0 ? busyUntil.length : free;
    busyUntil[edge.lane] = edge.bottom;
  }
  return busyUntil.length;
}

// `side` is -1 for the left lanes, 1 for the right and 0 for a direct edge.
function edgePath({ from, to, side, lane }, halfWidth) {
  const offset = side * NODE.width / 4, bottom = from.y + NODE.height;
  const detour = side ? `v6H${side * (halfWidth + (lane + 1) * NODE.laneGap)}V${to.y - 12}` +
                        `H${to.x + offset}` : `v3L${to.x} ${to.y - 6}`;
  return `M${from.x + offset} ${bottom}${detour}V${to.y}m-3 -5l3 5l3 -5`;
}

// `onPick` is given the index of a block's label among the lines.
function drawGraph(svg, blocks, changedBlocks, onPick) {
  const nodes = blocks.map(([number, line]) => ({ number, line, rank: 0 }));
  const byNumber = new Map(nodes.map(node => [node.number, node]));
  nodes.forEach((node, i) => node.successors = blocks[i].slice(2).map(n => byNumber.get(n)));

  const [halfWidth, height] = placeNodes(nodes);
  const edges = nodes.flatMap(from => from.successors.map(to => ({
    from, to, side: Math.sign(to.rank - from.rank - 1),
    top: Math.min(from.rank + 1, to.rank), bottom: Math.max(from.rank + 1, to.rank),
  })));
  const [left, right] = [-1, 1].map(side =>
    halfWidth + (assignLanes(edges.filter(edge => edge.side === side)) + 1) * NODE.laneGap);

  svg.replaceChildren();
  svg.setAttribute("viewBox", `${-left} 0 ${left + right} ${height}`);
  svg.setAttribute("width", left + right);
  for (const edge of edges)
    addShape(svg, "path", { d: edgePath(edge, halfWidth), class: edge.side < 0 ? "back" : "" });
  for (const { number, line, x, y } of nodes) {
    const group = addShape(svg, "g", { class: changedBlocks.has(number) ? "changed" : "" });
    addShape(group, "rect",
             { x: x - NODE.width / 2, y, width: NODE.width, height: NODE.height, rx: 3 });
    addShape(group, "text", { x, y: y + 14 }).textContent = `bb.${number}`;
    group.onclick = () => onPick(line);
  }
}
