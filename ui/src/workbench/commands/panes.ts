import type { BottomTab, SideTab } from '../state/layout.svelte';
import { hasQueue, type Command } from './command';

function bottom(title: string, key: string, tab: BottomTab): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.layout.showBottom(tab);
      return bench.layout.focus(tab === 'preview' ? '[aria-label=Preview]' : '[aria-label=Lists] [aria-selected=true]');
    },
  };
}

function side(title: string, key: string, tab: SideTab): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.layout.showSide(tab);
      return bench.layout.focus('[aria-label=Editors] [aria-selected=true]');
    },
  };
}

export const panes = {
  showSuggestions: bottom('Show suggestions', 'Alt+1', 'suggestions'),
  showInventory: bottom('Show the inventory', 'Alt+2', 'inventory'),
  showProblems: bottom('Show problems', 'Alt+3', 'problems'),
  showPreview: bottom('Preview the report', 'Alt+4', 'preview'),
  showProposals: bottom('Show proposals', 'P', 'proposals'),
  showRating: side('Show the rating', 'Alt+5', 'rating'),
  showReport: side('Write the report’s sections', 'Alt+6', 'report'),
  showPrecedent: side('Show precedents', 'Alt+7', 'precedent'),
  showPrivate: side('Show private notes', 'Alt+8', 'private'),
  showQueue: { ...side('Show the queue', 'q', 'step'), when: hasQueue },
  maximise: {
    title: 'Enlarge or restore the lower pane',
    keys: ['z'],
    run: (bench) => (bench.layout.bottomIsMaximised = !bench.layout.bottomIsMaximised),
  },
  guidance: {
    title: 'Show or fold away the method’s guidance',
    keys: ['h'],
    run: ({ app }) => app.change({ show_guidance: !app.settings.show_guidance }),
  },
  theme: { title: 'Switch between light and dark', run: (bench) => bench.app.toggleTheme() },
} satisfies Record<string, Command>;
