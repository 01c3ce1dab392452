<!-- A text field of the audit. It grows with its text, and a run of typing is one undo step. -->
<script lang="ts">
  import { getAudit } from './audit.svelte';
  import { tick, type Snippet } from 'svelte';
  import type { TextField } from '$bindings/TextField';
  import { fieldName, readText } from './editing/address';

  /** A longer pause starts a new undo step. */
  const PAUSE_MS = 3000;

  interface Props {
    label: string;
    field: TextField;
    id?: string;
    placeholder?: string;
    /** The least height in lines. With none, the text is a single line. */
    rows?: number;
    /** Leaves the label to screen readers. */
    bare?: boolean;
    mono?: boolean;
    hint?: string;
    /** With this, Enter starts no new line. */
    onenter?: (input: HTMLElement) => void;
    /** Small controls, at the end of the label's line. */
    beside?: Snippet;
  }

  let { label, field, id, placeholder, rows, bare = false, mono = false, hint, onenter, beside }: Props = $props();
  const audit = getAudit();
  const value = $derived(readText(audit.draft, field));
  let gesture: { id: string; of: string; time: number } | undefined;

  type Input = HTMLInputElement | HTMLTextAreaElement;

  /** Shows a text that changed from outside, as by undo, with the caret at the end of what changed. */
  function follow(input: Input): void {
    const shown = input.value;
    if (shown === value) return;
    const shorter = Math.min(shown.length, value.length);
    let [head, tail] = [0, 0];
    while (head < shorter && shown[head] === value[head]) head++;
    while (head + tail < shorter && shown.at(-1 - tail) === value.at(-1 - tail)) tail++;
    input.value = value;
    gesture = undefined;
    if (document.activeElement === input) input.setSelectionRange(value.length - tail, value.length - tail);
  }

  async function onbeforeinput(event: InputEvent & { currentTarget: Input }): Promise<void> {
    if (!audit.rewinding) return;
    event.preventDefault();
    const { currentTarget: input, data } = event;
    while (audit.rewinding) await audit.rewinding;
    await tick();
    if (!data) return;
    input.setRangeText(data, input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end');
    oninput({ currentTarget: input });
  }

  function oninput(event: { currentTarget: Input }): void {
    const [of, time] = [fieldName(field), performance.now()];
    const continued = gesture?.of === of && time - gesture.time < PAUSE_MS ? gesture.id : undefined;
    gesture = { id: continued ?? crypto.randomUUID(), of, time };
    void audit.edit({ kind: 'text', field, before: value, after: event.currentTarget.value }, gesture.id);
  }

  function onblur(): void {
    gesture = undefined;
    void audit.save();
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: Input }): void {
    if (!onenter || event.key !== 'Enter') return;
    event.preventDefault();
    onenter(event.currentTarget);
  }

  const attributes = $derived({
    id,
    placeholder,
    spellcheck: !mono,
    'data-sheet': true,
    onbeforeinput,
    oninput,
    onblur,
    onkeydown,
  });
</script>

<!-- WebKit brings only the caret of a focused field into view. -->
<div class="holder" onfocusin={(event) => event.currentTarget.scrollIntoView({ block: 'nearest' })}>
  <label class="field">
    <span class={bare ? 'spoken' : 'caption row'}>
      {label}
      {#if hint}<kbd aria-hidden="true">{hint}</kbd>{/if}
    </span>
    {#if rows}
      <span class={['sizer', { mono }]} data-text={value}>
        <textarea {rows} {...attributes} {@attach follow}></textarea>
      </span>
    {:else}
      <input class={{ mono }} {...attributes} {@attach follow} />
    {/if}
  </label>
  {#if beside}<div class="row slim small beside">{@render beside()}</div>{/if}
</div>

<style>
  .holder {
    position: relative;
    flex-grow: 1;
    min-width: 0;
    scroll-margin-block: 8px;
  }

  .beside {
    position: absolute;
    top: -1px;
    right: 0;
    height: 20px;
  }
</style>
