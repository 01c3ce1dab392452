<script lang="ts">
  import { Lock } from 'lucide';
  import Icon from './Icon.svelte';
  import type { Level } from '$bindings/Level';

  interface Props {
    /** `hidden` is a level that is kept from the reviewer until they have chosen their own. */
    level: Level | 'hidden' | null;
    /** A model's, and so drawn as a ghost. */
    isProposed?: boolean;
    isInferred?: boolean;
    isWithheld?: boolean;
  }

  let { level, isProposed = false, isInferred = false, isWithheld = false }: Props = $props();

  const step = $derived(level === 'SA' ? '4' : level?.slice(1));
</script>

{#if level === null}
  <span class="chip open">–</span>
{:else if isProposed}
  <span class="chip ghost">{level === 'hidden' ? '?' : level}</span>
{:else if level === 'hidden'}
  <span class="chip open">?</span>
{:else}
  <span class={['chip', { inferred: isInferred }]} style:background="var(--level-{step})">
    {isInferred ? '~' : ''}{level}{#if isWithheld}<span class="lock"><Icon of={Lock} /></span>{/if}
  </span>
{/if}

<style>
  .chip {
    position: relative;
    display: inline-block;
    flex: none;
    width: 26px;
    border-radius: 4px;
    color: var(--text);
    font-size: 12px;
    font-weight: 600;
    line-height: 20px;
    text-align: center;
    white-space: nowrap;
  }

  .inferred {
    font-weight: 400;
    letter-spacing: -0.4px;
  }

  .lock {
    position: absolute;
    bottom: -3px;
    left: -4px;
    display: flex;
    padding: 1px 0 0;
    border-radius: 3px;
    background: var(--panel);
  }

  .lock :global(svg.lucide) {
    width: 9px;
    height: 9px;
    stroke-width: 3;
  }

  .open {
    /* Forty dashed borders would take a third of a frame to paint without a GPU. */
    border: 1px solid var(--line);
    color: var(--muted);
    font-weight: 400;
    line-height: 18px;
  }

  .ghost {
    border: 1px dashed var(--model);
    color: var(--model);
    font-weight: 400;
    line-height: 18px;
  }
</style>
