import type { SearchForm } from '$bindings/SearchForm';
import type { SavedReading } from '../code/reader.svelte';
import type { SavedMending } from '../queue/mending.svelte';
import type { CursorPosition } from './cursor.svelte';
import type { OpenTabs } from './layout.svelte';

/** What is stored so that an audit reopens where it was left. Another release may lack or add a field. */
export interface Position extends CursorPosition, OpenTabs {
  reading: SavedReading;
  search: SearchForm;
  searches: SearchForm[];
  offersParts: boolean;
  /** What is typed into the queue’s forms, and not sent yet. */
  mendings?: Record<string, SavedMending>;
  wordings?: Record<string, string>;
}

export function readPosition(stored: string | null): Partial<Position> {
  const position = JSON.parse(stored ?? '{}');
  // Earlier releases' names for the tab.
  if (['leads', 'hints'].includes(position.bottom)) position.bottom = 'inventory';
  // Earlier releases had one file open.
  const { spot } = position;
  if (spot) position.reading = { sides: [{ tabs: [spot], path: spot.path }], active: 0, recent: [], wraps: false };
  return position;
}
