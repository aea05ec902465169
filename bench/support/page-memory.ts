import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

/** The JavaScript heap of the page and its workers, after collecting garbage. */
export async function heapMegabytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const own = await session.send('Runtime.getHeapUsage');
  let bytes = own.usedSize + own.backingStorageSize;
  const { targetInfos } = await session.send('Target.getTargets');
  for (const { targetId } of targetInfos.filter(({ type }) => type === 'worker')) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    const ask = async (method: string): Promise<typeof own> => {
      const answer = new Promise<typeof own>((resolve) =>
        session.on('Target.receivedMessageFromTarget', ({ message }) => {
          const { result } = JSON.parse(message) as { result?: typeof own };
          if (result) resolve(result);
        }),
      );
      await session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
      return answer;
    };
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  return bytes / 1e6;
}

/** The private memory of the largest page process, which a browser's task manager calls its footprint. Linux only. */
export async function footprintMegabytes(page: Page): Promise<number> {
  if (process.platform !== 'linux') return NaN;
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kibibytes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0));
  return (Math.max(...kibibytes) * 1024) / 1e6;
}
