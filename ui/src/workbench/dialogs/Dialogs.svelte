<script lang="ts">
  import AssistantDialog from '../../assistant/AssistantDialog.svelte';
  import Picker from '../../shared/Picker.svelte';
  import { getAudit } from '../audit.svelte';
  import CiteTo from '../pins/CiteTo.svelte';
  import { getLayout } from '../state/layout.svelte';
  import AddTool from './AddTool.svelte';
  import Attach from './Attach.svelte';
  import Connect from './Connect.svelte';
  import DecideMany from './DecideMany.svelte';
  import Export from './Export.svelte';
  import Help from './Help.svelte';
  import Menu from './Menu.svelte';
  import Question from './Question.svelte';
  import Reaudit from './Reaudit.svelte';
  import Scans from './Scans.svelte';
  import Scope from './Scope.svelte';

  const PLAIN = {
    help: Help,
    scope: Scope,
    scans: Scans,
    reaudit: Reaudit,
    attach: Attach,
    connect: Connect,
    tool: AddTool,
  };

  const audit = getAudit();
  const layout = getLayout();

  function onclose(): void {
    layout.dialog = undefined;
  }
</script>

{#each layout.dialog ? [layout.dialog] : [] as dialog (dialog)}
  {#if dialog.kind === 'picker'}
    <Picker source={dialog.source} {onclose} />
  {:else if dialog.kind === 'menu'}
    <Menu {...dialog} {onclose} />
  {:else if dialog.kind === 'cite'}
    <CiteTo what={dialog.what} {onclose} />
  {:else if dialog.kind === 'export'}
    <Export initial={dialog.initial} {onclose} />
  {:else if dialog.kind === 'many'}
    <DecideMany how={dialog.how} listed={dialog.proposals} {onclose} />
  {:else if dialog.kind === 'ask'}
    <AssistantDialog load={() => import('../assistant/Ask.svelte')} {onclose} />
  {:else if dialog.kind === 'model'}
    <AssistantDialog load={() => import('../../assistant/ModelSettings.svelte')} {onclose} />
  {:else}
    {const Plain = $derived(PLAIN[dialog.kind])}
    <Plain {onclose} />
  {/if}
{/each}

{#each audit.saving.question ? [audit.saving.question] : [] as question (question)}<Question {question} />{/each}
