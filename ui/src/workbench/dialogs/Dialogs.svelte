<script lang="ts">
  import Clashes from '../../shared/Clashes.svelte';
  import Picker from '../../shared/Picker.svelte';
  import { say } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import { getLayout } from '../state/layout.svelte';
  import Attach from './Attach.svelte';
  import Export from './Export.svelte';
  import Help from './Help.svelte';
  import Reason from './Reason.svelte';
  import Reaudit from './Reaudit.svelte';
  import Scope from './Scope.svelte';

  const PLAIN = { help: Help, scope: Scope, reaudit: Reaudit, attach: Attach };

  const audit = getAudit();
  const layout = getLayout();

  function onclose(): void {
    layout.dialog = undefined;
  }
</script>

{#each layout.dialog ? [layout.dialog] : [] as dialog (dialog)}
  {#if dialog.kind === 'picker'}
    <Picker source={dialog.source} {onclose} />
  {:else if dialog.kind === 'reason'}
    <Reason title={dialog.title} apply={dialog.apply} {onclose} />
  {:else if dialog.kind === 'export'}
    <Export initial={dialog.initial} {onclose} />
  {:else}
    {const Plain = $derived(PLAIN[dialog.kind])}
    <Plain {onclose} />
  {/if}
{/each}

{#if audit.clashes.length}
  <Clashes
    title="Another window changed this too"
    theirs="The other window’s"
    clashes={audit.clashes}
    confirm="Save"
    onsettle={(choices) => audit.settle(choices)}
    onclose={() => say('Choose which version to keep.')}
  >
    <p class="muted">Your edit is not saved until you choose. Every other change from both windows is kept.</p>
  </Clashes>
{/if}
