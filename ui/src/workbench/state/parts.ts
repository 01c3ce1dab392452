import type { AppState } from '../../shared/app.svelte';
import type { OpenAudit } from '../audit.svelte';
import type { Reader } from '../code/reader.svelte';
import type { AuditChecks } from './checks.svelte';
import type { Cursor } from './cursor.svelte';
import type { Layout } from './layout.svelte';

/** The state that actions, lists and queues build on. Each picks the parts that it needs. */
export interface Parts {
  app: AppState;
  audit: OpenAudit;
  layout: Layout;
  cursor: Cursor;
  checks: AuditChecks;
  reader: Reader;
}
