import type { ReactNode } from 'react';

/** One block of a side panel. */
export function Section({
  title,
  action,
  children,
}: {
  title?: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="flex flex-col gap-3 border-b px-4 py-3.5">
      {title && (
        <div className="flex min-h-5 items-center justify-between gap-2">
          <h3 className="font-semibold">{title}</h3>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}
