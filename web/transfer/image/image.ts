import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2';
import monoUrl from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2';
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { bounds, boxBetween, grow } from '../../../src-core/layout/boxes.ts';
import { ExchangeIcon } from '../../canvas/ExchangeIcon.tsx';
import { titleOf, useDocument } from '../../state/document.ts';
import { useScene } from '../../state/scene.ts';
import { themeColour } from '../../state/theme.ts';
import { image } from '../services.ts';
import { cssFont, escaped, FONTS, tag } from './markup.ts';
import { edgeLabels, edgeLine, KEY, labelBox, NAME, nodeShape, type Look } from './shapes.ts';

export interface Svg {
  readonly text: string;
  readonly blob: Blob;
  readonly width: number;
  readonly height: number;
}

const MARGIN = 32;
const PNG_SCALE = 2;
// Browsers refuse larger canvases.
const LONGEST_SIDE = 16_384;
const MOST_PIXELS = 8192 * 8192;

function remembered<Key>(make: (key: Key) => string): (key: Key) => string {
  const made = new Map<Key, string>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

function iconOf(type: string | undefined): string {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(createElement(ExchangeIcon, { type })));
  const drawing = holder.querySelector('svg');
  const icon = drawing ? new XMLSerializer().serializeToString(drawing) : holder.textContent;
  root.unmount();
  return icon;
}

async function fontFace(family: string, url: string): Promise<string> {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `@font-face{font-family:'${family}';font-weight:100 900;src:url(data:font/woff2;base64,${data})}`;
}

/** The whole of the open virtual host in the current theme, with its fonts inside. */
export async function drawSvg(): Promise<Svg> {
  const { graph, boxes } = useScene.getState();
  if (graph.nodes.size === 0) throw new Error('Nothing is drawn yet.');
  const [routes, sans, mono] = await Promise.all([
    image.routes([...graph.edges.values()], boxes),
    fontFace('Inter', interUrl),
    fontFace('JetBrains Mono', monoUrl),
    // Text is measured in them.
    ...[NAME, KEY].map((type) => document.fonts.load(cssFont(type))),
  ]);
  const look: Look = { colour: remembered(themeColour), icon: remembered(iconOf) };
  const edges = [...routes].map(([id, route]) => ({ edge: graph.edges.get(id)!, route }));
  const reach = edges.flatMap(({ edge, route }) => [
    labelBox(edge, route),
    bounds(route.points.map((point) => boxBetween(point, point))),
  ]);
  const area = grow(bounds([...boxes.values(), ...reach]), MARGIN);
  const [x, y, width, height] = [Math.round(area.x), Math.round(area.y), Math.ceil(area.width), Math.ceil(area.height)];

  const content = [
    tag('title', {}, escaped(titleOf(useDocument.getState().scenario))),
    tag('style', {}, `${sans}${mono}text{white-space:pre;font-variant-ligatures:none}`),
    tag('rect', { x, y, width, height, fill: look.colour('canvas') }),
    ...edges.map(({ edge, route }) => edgeLine(edge, route, look)),
    ...edges.flatMap(({ edge, route }) => edgeLabels(edge, route, look) || []),
    ...[...graph.nodes.values()].map((node) => nodeShape(node, boxes.get(node.id)!, look)),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
    'font-family': FONTS.sans,
    'stroke-linecap': 'round',
  };
  const text = `${tag('svg', root, `\n${content.join('\n')}\n`)}\n`;
  return { text, blob: new Blob([text], { type: 'image/svg+xml' }), width, height };
}

export async function toPng({ blob, width, height }: Svg): Promise<{ blob: Blob; scale: number }> {
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const picture = new Image();
  picture.src = URL.createObjectURL(blob);
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  const canvas = new OffscreenCanvas(Math.max(1, Math.floor(width * scale)), Math.max(1, Math.floor(height * scale)));
  canvas.getContext('2d')!.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return { blob: await canvas.convertToBlob(), scale };
}
