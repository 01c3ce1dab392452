<!-- A path that can be typed, or chosen in the system's dialog. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { call } from '../api';
  import type { PathKind } from '$bindings/PathKind';
  import { complain } from './toasts.svelte';

  interface Props {
    label: string;
    kind: PathKind;
    value: string;
    placeholder?: string;
    first?: boolean;
    /** Called once a path has been chosen in the system's dialog. */
    onchosen?: () => void;
  }

  let { label, kind, value = $bindable(), placeholder, first = false, onchosen }: Props = $props();
  const id = $props.id();
  let input = $state<HTMLInputElement>();

  export function hasFocus(): boolean {
    return document.activeElement === input;
  }

  export async function selectIfFocused(): Promise<void> {
    await tick();
    if (hasFocus()) input?.select();
  }

  async function browse(): Promise<void> {
    const chosen = await call('choose_path', { kind, current: value }).catch(complain);
    if (!chosen) return;
    value = chosen;
    await tick();
    onchosen?.();
  }
</script>

<div class="field">
  <label class="caption" for={id}>{label}</label>
  <div class="row">
    <input
      {id}
      class="grow mono"
      spellcheck="false"
      data-first={first || undefined}
      {placeholder}
      bind:this={input}
      bind:value
    />
    <button type="button" onclick={browse}>Browse…</button>
  </div>
</div>
