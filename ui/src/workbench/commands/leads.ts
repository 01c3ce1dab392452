import { dialog, isAtStep, type Command } from './command';

export const leads = {
  importLeads: dialog('Import a scanner’s SARIF as leads, or remove it', { kind: 'scans' }),
  dismissLead: {
    title: 'Dismiss or restore the lead',
    keys: ['x'],
    when: (bench) => !isAtStep(bench) && bench.leads.hasKeys && bench.leads.current !== undefined,
    run: ({ leads }) => leads.current && leads.toggle([leads.current]),
  },
} satisfies Record<string, Command>;
