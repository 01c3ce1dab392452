<!-- The frame of a question for the assistant. With no model chosen, the settings come first. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { AssistantSetup } from '$bindings/AssistantSetup';
  import Dialog from '../shared/Dialog.svelte';

  interface Props {
    title: string;
    setup: AssistantSetup;
    onask: () => void;
    onclose: () => void;
    children: Snippet;
  }

  let { title, setup, onask, onclose, children }: Props = $props();

  let isSettingUp = $state(untrack(() => !setup.choice));
</script>

{#if isSettingUp || !setup.choice}
  {#await import('./ModelSettings.svelte') then { default: ModelSettings }}
    <ModelSettings {setup} leadsOn onclose={() => (setup.choice ? (isSettingUp = false) : onclose())} />
  {/await}
{:else}
  <Dialog {title} {onclose} onsubmit={onask}>
    {@render children()}
    {#snippet footer()}
      <button type="button" class="quiet" onclick={() => (isSettingUp = true)}>Model and limits…</button>
      <span class="grow"></span>
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" data-first>Ask</button>
    {/snippet}
  </Dialog>
{/if}
