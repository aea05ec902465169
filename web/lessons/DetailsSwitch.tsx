import type { ReactNode } from 'react';
import { usePreview } from '../state/preview.ts';
import { useSession } from './session.ts';

/** For where the lesson and the side panel share one place. */
export function DetailsSwitch({ className = 'button-small md:hidden' }: { className?: string }): ReactNode {
  const showsDetails = useSession((session) => session.showsDetails);
  if (usePreview((state) => state.concealed)) return null;
  return (
    <button className={`button ${className}`} onClick={() => useSession.setState({ showsDetails: !showsDetails })}>
      {showsDetails ? 'Back to the lesson' : 'Panels'}
    </button>
  );
}
