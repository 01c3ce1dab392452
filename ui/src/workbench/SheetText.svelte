<!-- A text field of the audit. It grows with its text, and a run of typing is one undo step. -->
<script lang="ts">
  import { getAudit } from './audit.svelte';
  import { tick } from 'svelte';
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
    /** For a single line. */
    onenter?: (input: HTMLElement) => void;
  }

  let { label, field, id, placeholder, rows, bare = false, mono = false, hint, onenter }: Props = $props();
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
</script>

<!-- WebKit brings only the caret of a focused field into view. -->
<label class="field" onfocusin={(event) => event.currentTarget.scrollIntoView({ block: 'nearest' })}>
  <span class={bare ? 'spoken' : 'caption row'}>
    {label}
    {#if hint}<kbd aria-hidden="true">{hint}</kbd>{/if}
  </span>
  {#if rows}
    <span class="sizer" data-text={value}>
      <textarea {id} {rows} data-sheet {@attach follow} {placeholder} {onbeforeinput} {oninput} {onblur}></textarea>
    </span>
  {:else}
    <input
      class={{ mono }}
      spellcheck={!mono}
      {id}
      data-sheet
      {@attach follow}
      {placeholder}
      {onbeforeinput}
      {oninput}
      {onblur}
      onkeydown={(event) => event.key === 'Enter' && !event.isComposing && onenter?.(event.currentTarget)}
    />
  {/if}
</label>

<style>
  label {
    position: relative;
    flex-grow: 1;
    scroll-margin-block: 8px;
  }
</style>
