export const countText = (count: number): string => count.toLocaleString('en', { maximumFractionDigits: 1 });

export function durationText(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 120_000 ? `${countText(ms / 1000)} s` : `${countText(ms / 60_000)} min`;
}
