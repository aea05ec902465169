export const FONTS = { sans: 'Inter, system-ui, sans-serif', mono: "'JetBrains Mono', ui-monospace, monospace" };

/** XML has no way to write most control characters, or half a surrogate pair. */
export function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `content` is markup already. */
export function tag(name: string, attributes: Record<string, string | number | undefined>, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined
      ? ''
      : ` ${key}="${typeof value === 'number' ? Math.round(value * 100) / 100 : escaped(value)}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export interface Type {
  readonly font: keyof typeof FONTS;
  readonly size: number;
  readonly weight: number;
}

export const cssFont = ({ font, size, weight }: Type): string => `${weight} ${size}px ${FONTS[font]}`;

const ruler = document.createElement('canvas').getContext('2d')!;
const graphemes = new Intl.Segmenter();

export function widthOf(text: string, type: Type): number {
  ruler.font = cssFont(type);
  return ruler.measureText(text).width;
}

/** The longest start of the text that fits. */
function startOf(text: string, type: Type, room: number): string {
  if (widthOf(text, type) <= room) return text;
  let start = '';
  for (const { segment } of graphemes.segment(text)) {
    if (start && widthOf(start + segment, type) > room) break;
    start += segment;
  }
  return start;
}

export function shortened(text: string, type: Type, room: number): string {
  return widthOf(text, type) <= room ? text : `${startOf(text, type, room - type.size)}…`;
}

/** Breaks at spaces where it can. */
export function wrapped(text: string, type: Type, room: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    let rest = paragraph;
    do {
      const start = startOf(rest, type, room);
      const end = (start !== rest && rest.lastIndexOf(' ', start.length) + 1) || start.length;
      lines.push(rest.slice(0, end).trimEnd());
      rest = rest.slice(end);
    } while (rest);
    return lines;
  });
}

/** One line of text. `y` is its middle. */
export function text(content: string, x: number, y: number, type: Type, fill: string, anchor?: 'middle'): string {
  const attributes = {
    x,
    y: y + type.size * 0.36,
    fill,
    'font-family': type.font === 'mono' ? FONTS.mono : undefined,
    'font-size': type.size,
    'font-weight': type.weight,
    'text-anchor': anchor,
  };
  return content && tag('text', attributes, escaped(content));
}
