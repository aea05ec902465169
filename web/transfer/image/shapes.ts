import type { EdgeKind, GraphEdge, GraphNode } from '../../../src-core/graph/graph.ts';
import { middle } from '../../../src-core/layout/boxes.ts';
import type { Box, Route } from '../../../src-core/layout/route.ts';
import { LABEL_HEIGHT, labelSize, MOST_LABELS } from '../../../src-core/layout/sizes.ts';
import type { Queue } from '../../../src-core/scenario/model.ts';
import { field } from '../../../src-core/scenario/table.ts';
import { displayName, status } from '../../canvas/node-text.ts';
import { escaped, shortened, tag, text, widthOf, wrapped, type Type } from './markup.ts';

export interface Look {
  /** A colour of the theme. */
  readonly colour: (name: string) => string;
  /** An exchange type's icon, as markup or as a few characters. */
  readonly icon: (type: string | undefined) => string;
}

export const NAME: Type = { font: 'sans', size: 14, weight: 600 };
export const KEY: Type = { font: 'mono', size: 12, weight: 400 };
const SMALL: Type = { font: 'sans', size: 12, weight: 400 };
const NOTE: Type = { font: 'sans', size: 13, weight: 400 };
const SYMBOL: Type = { font: 'mono', size: 15, weight: 700 };
const NOTE_LINE = 19;

/** The radius of the left and right corners, and the room left and right of the text. */
const SHAPES = {
  exchange: { corners: [32, 32], padding: [63, 16] },
  queue: { corners: [8, 8], padding: [13, 12] },
  producer: { corners: [8, 26], padding: [15, 16] },
  consumer: { corners: [26, 8], padding: [19, 12] },
  note: { corners: [6, 6], padding: [13, 13] },
} as const;

const DASHES: Partial<Record<EdgeKind, string>> = { alternate: '8 6', 'dead-letter': '9 4 1 4', park: '9 4 1 4' };

function outline({ x, y, width, height }: Box, [left, right]: readonly [number, number]): string {
  const turn = (radius: number, across: number, down: number): string =>
    `a${radius} ${radius} 0 0 1 ${across * radius} ${down * radius}`;
  const top = width - left - right;
  return [
    `M${x + left} ${y}h${top}${turn(right, 1, 1)}v${height - 2 * right}${turn(right, -1, 1)}`,
    `h${-top}${turn(left, -1, -1)}v${2 * left - height}${turn(left, 1, -1)}Z`,
  ].join('');
}

function queueCaption({ arguments: given, durable, exclusive }: Queue): string {
  const type = field(given, 'x-queue-type');
  return `${typeof type === 'string' ? `${type} ` : ''}queue${exclusive ? ' · exclusive' : durable ? '' : ' · transient'}`;
}

export function nodeShape(node: GraphNode, box: Box, { colour, icon }: Look): string {
  const { corners, padding } = SHAPES[node.kind];
  const [x, y, room] = [box.x + padding[0], middle(box), box.width - padding[0] - padding[1]];
  const d = outline(box, corners);
  if (node.kind === 'note') {
    const lines = wrapped(node.item.text, NOTE, room).slice(0, Math.floor((box.height - 12) / NOTE_LINE));
    return [
      tag('path', { d, fill: colour('warn-soft'), stroke: colour('warn'), 'stroke-opacity': 0.25 }),
      ...lines.map((line, at) => text(line, x, box.y + 22 + at * NOTE_LINE, NOTE, colour('ink'))),
    ].join('');
  }

  const name = displayName(node);
  const caption = node.kind === 'queue' && node.item ? queueCaption(node.item) : status(node, undefined) || node.kind;
  const parts = [
    tag('title', {}, escaped(name)),
    tag('path', {
      d,
      fill: colour(node.item ? 'surface' : 'canvas'),
      stroke: colour(node.item && node.kind === 'exchange' ? 'exchange' : 'edge'),
      'stroke-dasharray': node.item ? undefined : '4 3',
    }),
    text(shortened(name, NAME, room), x, y - 9, NAME, colour(node.item ? 'ink' : 'muted')),
    text(shortened(caption, SMALL, room), x, y + 11, SMALL, colour('muted')),
  ];
  if (node.kind === 'exchange') {
    const [symbol, cx] = [icon(node.item?.type), box.x + 32];
    parts.push(
      tag('circle', { cx, cy: y, r: 21, fill: colour('exchange-soft') }),
      symbol.startsWith('<')
        ? tag('g', { color: colour('exchange'), transform: `translate(${cx - 9.5} ${y - 9.5})` }, symbol)
        : text(symbol, cx, y, SYMBOL, colour('exchange'), 'middle'),
    );
  }
  return tag('g', {}, parts.join(''));
}

export function edgeLine({ kind }: GraphEdge, { path, points }: Route, { colour }: Look): string {
  const stroke = colour(kind === 'dead-letter' || kind === 'park' ? 'warn' : 'edge');
  const tip = points.at(-1)!;
  const tail = points.findLast(({ x, y }) => x !== tip.x || y !== tip.y) ?? tip;
  const angle = Math.round((Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI);
  return (
    tag('path', { d: path, fill: 'none', stroke, 'stroke-width': 1.5, 'stroke-dasharray': DASHES[kind] }) +
    tag('path', { d: 'M1 0-8 4.5-8-4.5Z', fill: stroke, transform: `translate(${tip.x} ${tip.y}) rotate(${angle})` })
  );
}

export function labelBox(edge: GraphEdge, { label }: Route): Box {
  const { width, height } = labelSize(edge);
  return { x: label.x - width / 2, y: label.y - height / 2, width, height };
}

export function edgeLabels(edge: GraphEdge, route: Route, { colour }: Look): string {
  const box = labelBox(edge, route);
  const isKey = edge.kind === 'binding' || edge.kind === 'default';
  const all = edge.labels.flatMap((label) => (label.text ? { content: label.text, type: isKey ? KEY : SMALL } : []));
  const rest = { content: `${all.length - MOST_LABELS + 1} more`, type: SMALL };
  const rows = all.length > MOST_LABELS ? [...all.slice(0, MOST_LABELS - 1), rest] : all;
  const drawn = rows.map(({ content, type }, at) => {
    const shown = shortened(content, type, box.width - 14);
    const [width, y] = [widthOf(shown, type) + 14, box.y + at * LABEL_HEIGHT];
    const frame = { x: route.label.x - width / 2, y, width, height: LABEL_HEIGHT, rx: 6 };
    return (
      tag('rect', { ...frame, fill: colour('surface'), stroke: colour('line') }) +
      text(shown, route.label.x, y + LABEL_HEIGHT / 2, type, colour(type === KEY ? 'ink' : 'muted'), 'middle')
    );
  });
  return drawn.join('');
}
