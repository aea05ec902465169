import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { reportError } from '../state/notices.ts';
import { leaveLesson } from './open-lesson.ts';

export function LeaveButton(): ReactNode {
  return (
    <button
      className="button-quiet w-8 px-0 text-muted"
      aria-label="Leave the lesson"
      title="Leave the lesson. It stays among your documents, and your place is kept."
      onClick={() => void leaveLesson().catch(reportError)}
    >
      <X size={15} />
    </button>
  );
}
