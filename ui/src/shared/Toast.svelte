<script lang="ts">
  import { X } from 'lucide';
  import IconButton from './IconButton.svelte';
  import { toast } from './toasts.svelte';

  function act(): void {
    const action = toast.current?.action;
    toast.current = undefined;
    action?.run();
  }
</script>

<div class="toasts" role="status">
  {#if toast.current}
    <div
      class={[
        'toast row',
        { failure: toast.current.isFailure, passing: !toast.current.action && !toast.current.isFailure },
      ]}
    >
      <span class="prose">{toast.current.text}</span>
      {#if toast.current.action}<button onclick={act}>{toast.current.action.label}</button>{/if}
      {#if toast.current.isFailure}
        <IconButton icon={X} label="Close the message" onclick={() => (toast.current = undefined)} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 10;
    inset: auto 0 38px;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  .toast {
    gap: 10px;
    max-width: 640px;
    padding: 7px 12px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }

  .passing {
    pointer-events: none;
  }

  .failure {
    border-color: var(--bad);
    background: var(--bad-tint);
  }
</style>
