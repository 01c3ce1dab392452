import { createContext } from 'svelte';
import { call } from '../../api';
import type { Parts } from '../state/parts';
import type { AssistantRun } from './run.svelte';

/** All of the assistant that is loaded with the window. The rest comes when it is first asked for. */
export class Assistant {
  /** The run that is under way, or the last one until it is closed. */
  run = $state.raw<AssistantRun>();

  constructor(private readonly parts: Pick<Parts, 'app' | 'layout'>) {
    $effect(() => {
      // Asking the assistant reads this again, and reports any failure.
      if (parts.layout.isDrawn)
        call('assistant_setup', {}).then(
          (setup) => (parts.app.assistant = setup),
          () => undefined,
        );
    });
    // Nothing is sent for an audit that is no longer in view.
    $effect(() => () => this.run?.stop());
  }

  get isSetUp(): boolean {
    return Boolean(this.parts.app.assistant?.choice);
  }
}

export const [getAssistant, setAssistant] = createContext<Assistant>();
