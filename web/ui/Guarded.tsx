import { Suspense, type ReactNode } from 'react';
import { ErrorBoundary, getErrorMessage } from 'react-error-boundary';

/** Keeps a part that throws, or whose code is gone after a new release, from taking the rest of the page with it. */
export function Guarded({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div role="alert" className="floating m-4 flex flex-col gap-2 p-4">
          <p className="font-semibold">{name} could not be shown. Your work is safe.</p>
          <p className="text-muted wrap-anywhere">{getErrorMessage(error)}</p>
          <div className="flex gap-2">
            <button className="button" onClick={resetErrorBoundary}>
              Try again
            </button>
            <button className="button" onClick={() => location.reload()}>
              Reload Warren
            </button>
          </div>
        </div>
      )}
    >
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
