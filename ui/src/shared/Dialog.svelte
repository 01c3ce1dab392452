<script lang="ts">
  import { X } from 'lucide';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';
  import { showModal } from './open-dialogs';

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    /** Called on Enter, or by a submit button in the footer. */
    onsubmit?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  let { title, width = 560, onclose, onsubmit, children, footer }: Props = $props();

  function show(dialog: HTMLDialogElement): () => void {
    const close = showModal(dialog);
    (dialog.querySelector<HTMLElement>('[data-first]') ?? dialog.querySelector<HTMLElement>('.body'))?.focus();
    return close;
  }

  function cancel(event: Event): void {
    event.preventDefault();
    onclose();
  }

  /** The browser's own `cancel` comes a moment later, so the next key would still land in the dialog. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.defaultPrevented) cancel(event);
  }

  function submit(event: Event): void {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog {@attach show} aria-label={title} style:width="{width}px" oncancel={cancel} {onkeydown}>
  <form class="pane" onsubmit={submit}>
    <div class="row heading">
      <h2 class="grow">{title}</h2>
      <IconButton icon={X} label="Close" title="Close (Esc)" onclick={onclose} />
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
    <div class="body stack" tabindex="0">{@render children()}</div>
    {#if footer}<div class="row footer">{@render footer()}</div>{/if}
  </form>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    margin: 7vh auto auto;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 35%);
  }

  form {
    max-height: 86vh;
  }

  .heading {
    padding: 12px 12px 4px 16px;
  }

  h2 {
    font-size: 15px;
  }

  .body {
    gap: 12px;
    padding: 8px 16px 16px;
    overflow: auto;
    outline: 0;
  }

  .body > :global(*) {
    flex-shrink: 0;
  }

  .footer {
    justify-content: flex-end;
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
</style>
