import { dialog, isAtStep, type Command } from './command';

export const leads = {
  showLeads: { title: 'Show the leads of other scanners', run: ({ layout }) => layout.showInventory('leads') },
  importLeads: dialog('Import a scanner’s SARIF as leads, or remove it', { kind: 'scans' }),
  dismissLead: {
    title: 'Dismiss or restore the lead',
    keys: ['x'],
    when: (bench) => !isAtStep(bench) && bench.leads.hasKeys && bench.leads.current !== undefined,
    run: ({ leads }) => leads.current && leads.toggle([leads.current]),
  },
  dismissLeads: {
    title: 'Dismiss or restore all the listed leads',
    when: ({ leads }) => leads.hasKeys && leads.items.length > 0,
    run: ({ leads }) => leads.toggle(leads.items),
  },
  showDismissedLeads: {
    title: 'Show or hide the dismissed leads',
    when: ({ leads }) => leads.dismissed.length > 0 || leads.showsDismissed,
    run({ layout, leads }) {
      leads.showsDismissed = !leads.showsDismissed;
      layout.showInventory('leads');
    },
  },
} satisfies Record<string, Command>;
