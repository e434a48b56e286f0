const number = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');

/** One scenario, as a Markdown table. */
export function tableOf({ title, figures, checks }) {
  const range = ({ min, max, samples }) => (samples > 1 ? `${number(min)} to ${number(max)}, n = ${samples}` : '');
  const rows = [
    ...figures.map((it) => [it.name, `${number(it.value)} ${it.unit}`.trim(), range(it)]),
    ...checks.map((it) => [
      `**${it.name}**`,
      `**${number(it.value)}**`,
      `target ${it.target}: ${it.met ? 'met' : 'missed'}`,
    ]),
  ];
  return [
    `### ${title}`,
    '',
    '| | Figure | Range or target |',
    '|---|---|---|',
    ...rows.map((row) => `| ${row.join(' | ')} |`),
    '',
  ].join('\n');
}

/** History size against turns, on a logarithmic scale, as SVG. */
export function plotOf(series) {
  const [left, right, top, bottom] = [70, 560, 40, 320];
  const x = (turns) => left + ((right - left) * turns) / 80;
  const y = (bytes) => Math.round(bottom - ((bottom - top) * (Math.log10(bytes) - 3)) / 5);
  const text = (atX, atY, content, more = '') => `<text x="${atX}" y="${atY}" ${more}>${content}</text>`;
  const rule = (bytes, style) => `<line x1="${left}" x2="${right}" y1="${y(bytes)}" y2="${y(bytes)}" ${style}/>`;
  const colours = ['#b4451f', '#1f5fb4', '#1f8a5b'];
  const parts = [
    '<title>History size against turns</title>',
    '<rect width="720" height="370" fill="#fff"/>',
    text(left, 22, 'Temporal history of one run with 4 KB tool results', 'font-weight="bold"'),
    ...['1 KB', '10 KB', '100 KB', '1 MB', '10 MB', '100 MB'].flatMap((label, index) => [
      rule(10 ** (index + 3), 'stroke="#ddd"'),
      text(left - 8, y(10 ** (index + 3)) + 4, label, 'text-anchor="end"'),
    ]),
    rule(50 * 2 ** 20, 'stroke="#777" stroke-dasharray="4 4"'),
    text(left + 6, y(50 * 2 ** 20) - 5, 'Temporal terminates the workflow', 'fill="#555"'),
    ...[0, 20, 40, 60, 80].map((turns) => text(x(turns), bottom + 18, turns, 'text-anchor="middle"')),
    text(x(40), bottom + 40, 'Turns', 'text-anchor="middle"'),
    ...series.flatMap(({ name, points }, index) => [
      `<polyline fill="none" stroke="${colours[index]}" stroke-width="2.5" points="${points.map((it) => `${x(it.turns)},${y(it.bytes)}`).join(' ')}"/>`,
      text(right + 8, y(points.at(-1).bytes) + 4, name, `fill="${colours[index]}"`),
    ]),
  ];
  const head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 370" font-family="sans-serif" font-size="13">';
  return `${[head, ...parts].join('\n  ')}\n</svg>\n`;
}
