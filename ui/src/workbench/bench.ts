/** Puts the state of an open audit together. A component takes the parts that it uses from their own contexts. */
import { createContext } from 'svelte';
import type { OpenedAudit } from '$bindings/OpenedAudit';
import type { AppState } from '../shared/app.svelte';
import { Assistant, setAssistant } from './assistant/assistant.svelte';
import { OpenAudit, setAudit } from './audit.svelte';
import { Challenge, setChallenge } from './challenge/challenge.svelte';
import { Inventory, setInventory } from './inventory/inventory';
import { followRatings } from './code/following.svelte';
import { Reader, setReader } from './code/reader.svelte';
import { LeadsState, setLeads } from './inventory/leads.svelte';
import { SearchState, setSearch } from './lists/search.svelte';
import { setSuggestions, SuggestionsState } from './lists/suggestions.svelte';
import { setUsages, UsagesState } from './lists/usages.svelte';
import { setTray, Tray } from './pins/tray.svelte';
import { Proposals, setProposals } from './proposals/proposals.svelte';
import { setQueues, type Queues } from './queue/queues';
import { Reaudit } from './queue/reaudit.svelte';
import { Verification } from './queue/verification.svelte';
import { AuditChecks, setChecks } from './state/checks.svelte';
import { Cursor, setCursor } from './state/cursor.svelte';
import { Exit, setExit } from './state/exit.svelte';
import { Layout, setLayout } from './state/layout.svelte';
import type { Parts } from './state/parts';
import { readPosition, type Position } from './state/position';

/** Every part at once. Only the command table needs this. */
export interface Bench extends Parts {
  search: SearchState;
  suggestions: SuggestionsState;
  usages: UsagesState;
  inventory: Inventory;
  leads: LeadsState;
  tray: Tray;
  queues: Queues;
  challenge: Challenge | null;
  proposals: Proposals;
  assistant: Assistant;
  exit: Exit;
}

const [getBench, setBench] = createContext<Bench>();
export { getBench };

/** Call it while a component initialises, since it sets contexts and starts effects. */
export function assembleBench(app: AppState, opened: OpenedAudit): Bench {
  const { job } = opened.view;
  const saved = readPosition(opened.position);
  const precedent = app.opened?.asPrecedent;
  if (precedent) {
    saved.at = precedent.at;
    saved.side = 'rating';
  }

  const queues = setQueues({});
  const audit = setAudit(new OpenAudit(opened.id, opened.view));
  const layout = setLayout(new Layout(job, saved));
  layout.offersParts = saved.offersParts ?? (job === 'score' && opened.position === null);
  const cursor = setCursor(new Cursor(app, audit, layout, () => queues.verification?.currentPlace, saved));
  const checks = setChecks(new AuditChecks(audit, () => layout.isDrawn));
  const reader = setReader(new Reader(opened, layout, saved.reading));
  const search = setSearch(new SearchState({ audit, layout, cursor, reader }, saved));
  followRatings({ audit, layout, cursor, reader }, search);
  const suggestions = setSuggestions(new SuggestionsState({ audit, layout, cursor, reader }));
  const inventory = setInventory(new Inventory({ audit, layout, reader }));
  const usages = setUsages(new UsagesState({ audit, layout, reader }));
  const leads = setLeads(new LeadsState({ audit, layout, reader }));
  const tray = setTray(new Tray({ audit, layout }));

  const parts = { app, audit, layout, cursor, checks, reader };
  if (job === 'verify') queues.verification = new Verification(parts, search, saved.mendings);
  if (job === 'reaudit') queues.reaudit = new Reaudit({ audit, layout, cursor, reader }, saved.wordings);
  const challenge = setChallenge(job === 'score' ? new Challenge(parts, search) : null);
  const proposals = setProposals(new Proposals({ audit, layout, cursor, reader, queues }, search));
  const assistant = setAssistant(new Assistant({ app, layout }));

  const position = (): Position => ({
    at: cursor.at,
    section: cursor.section,
    step: cursor.step,
    left: layout.left,
    bottom: layout.bottom,
    side: layout.side,
    reading: reader.saved,
    search: search.form,
    searches: search.history,
    offersParts: layout.offersParts,
    mendings: queues.verification?.savedMendings,
    wordings: queues.reaudit?.savedWordings,
  });
  const exit = setExit(new Exit(app, audit, position));

  return setBench({
    ...parts,
    search,
    suggestions,
    usages,
    inventory,
    leads,
    tray,
    queues,
    challenge,
    proposals,
    assistant,
    exit,
  });
}
