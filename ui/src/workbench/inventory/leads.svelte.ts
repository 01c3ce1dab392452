import { createContext } from 'svelte';
import type { LeadList } from '$bindings/LeadList';
import type { ShownLead } from '$bindings/ShownLead';
import { call } from '../../api';
import { watch, type Request } from '../../shared/request.svelte';
import { stepWithin } from '../../shared/rows';
import { count } from '../../shared/text';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import { matches } from './lead';

/** The leads of other scanners, and the one that the keys act on. */
export class LeadsState {
  readonly list: Request<LeadList>;
  readonly dismissed: ShownLead[];
  readonly items: ShownLead[];
  /** -1 while no lead is current. */
  readonly cursor: number;
  filter = $state('');
  showsDismissed = $state(false);
  #currentKey = $state<string>();

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    const { audit, layout } = parts;
    const imported = $derived(audit.view.scans.imported.join());
    this.list = watch(() => (imported && layout.isDrawn ? call('leads', { id: audit.id }) : undefined));

    const all = $derived(this.list.last?.leads ?? []);
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, never changed
    const dismissedKeys = $derived(new Set(audit.draft.dismissedLeads));
    this.dismissed = $derived(all.filter(({ key }) => dismissedKeys.has(key)));
    this.items = $derived(
      all.filter((lead) => dismissedKeys.has(lead.key) === this.showsDismissed && matches(lead, this.filter)),
    );
    this.cursor = $derived(this.items.findIndex(({ key }) => key === this.#currentKey));
  }

  get current(): ShownLead | undefined {
    return this.items[this.cursor];
  }

  get hasKeys(): boolean {
    const { layout } = this.parts;
    return layout.list === 'inventory' && layout.inventory === 'leads';
  }

  step(by: number): void {
    this.choose(stepWithin(this.cursor, by, this.items.length));
  }

  choose(index: number): void {
    const { layout, reader } = this.parts;
    const lead = this.items[index];
    if (!lead) return;
    this.#currentKey = lead.key;
    if (layout.bottom === 'inventory') layout.list = 'inventory';
    if (lead.place.kind === 'found') reader.open(lead.place.file, lead.lines ?? undefined);
    else if (lead.place.kind === 'past_the_end') reader.open(lead.place.file);
    // Otherwise `e` would cite the lead before.
    else reader.side.deselect();
  }

  /** Dismisses leads, or restores them while the dismissed are shown. */
  toggle(leads: ShownLead[]): void {
    const { cursor } = this;
    const keys = leads.map(({ key }) => key);
    void this.parts.audit.edit({ kind: 'dismiss_leads', leads: keys, dismissed: !this.showsDismissed });
    if (!this.dismissed.length) this.showsDismissed = false;
    else if (cursor >= 0) this.choose(Math.min(cursor, this.items.length - 1));
  }

  async import(path: string): Promise<void> {
    const { audit, layout } = this.parts;
    const added = await audit.run((id) => call('import_scan', { id, path }));
    await audit.catchUp();
    [this.filter, this.showsDismissed] = ['', false];
    layout.showInventory('leads');
    say(added ? `Imported ${count(added, 'lead')}.` : 'The audit already has every lead of that file.');
  }
}

export const [getLeads, setLeads] = createContext<LeadsState>();
