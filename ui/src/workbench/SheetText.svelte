<!-- A text field of the audit. It grows with its text, and a run of typing is one undo step. -->
<script lang="ts">
  import { getAudit } from './audit.svelte';
  import { tick } from 'svelte';
  import type { Sheet } from '$bindings/Sheet';

  /** A longer pause starts a new undo step. */
  const PAUSE_MS = 3000;

  interface Props {
    label: string;
    /** Whose field it is, for the undo label. */
    of?: string;
    value: string;
    set: (sheet: Sheet, text: string) => void;
    id?: string;
    placeholder?: string;
    /** The least height in lines. With none, the text is a single line. */
    rows?: number;
    /** Leaves the label to screen readers. */
    bare?: boolean;
    mono?: boolean;
    hint?: string;
  }

  let { label, of, value, set, id, placeholder, rows, bare = false, mono = false, hint }: Props = $props();
  const audit = getAudit();
  let gesture: { id: string; of?: string; time: number } | undefined;

  type Field = HTMLInputElement | HTMLTextAreaElement;

  /** Shows a text that changed from outside, as by undo, with the caret at the end of what changed. */
  function follow(field: Field): void {
    const shown = field.value;
    if (shown === value) return;
    const shorter = Math.min(shown.length, value.length);
    let [head, tail] = [0, 0];
    while (head < shorter && shown[head] === value[head]) head++;
    while (head + tail < shorter && shown.at(-1 - tail) === value.at(-1 - tail)) tail++;
    field.value = value;
    gesture = undefined;
    if (document.activeElement === field) field.setSelectionRange(value.length - tail, value.length - tail);
  }

  async function onbeforeinput(event: InputEvent & { currentTarget: Field }): Promise<void> {
    if (!audit.rewinding) return;
    event.preventDefault();
    const { currentTarget: field, data } = event;
    while (audit.rewinding) await audit.rewinding;
    await tick();
    if (!data) return;
    field.setRangeText(data, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    oninput({ currentTarget: field });
  }

  function oninput(event: { currentTarget: Field }): void {
    const [text, time] = [event.currentTarget.value, performance.now()];
    const continued = gesture && gesture.of === of && time - gesture.time < PAUSE_MS ? gesture.id : undefined;
    gesture = { id: continued ?? `${Date.now()} ${Math.random()}`, of, time };
    audit.edit(`Edit ${of ? `${of} ` : ''}${label.toLowerCase()}`, (sheet) => set(sheet, text), gesture.id);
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
    />
  {/if}
</label>

<style>
  label {
    position: relative;
    flex-grow: 1;
    scroll-margin-block: 8px;
  }

  /* An invisible copy of the text, in the same cell, gives the field its height. */
  .sizer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  .sizer::after {
    padding: 4px 8px;
    content: attr(data-text) ' ';
    visibility: hidden;
    white-space: pre-wrap;
  }

  .sizer::after,
  textarea {
    grid-area: 1 / 1;
    overflow-wrap: anywhere;
  }

  textarea {
    margin: 0;
    overflow: hidden;
    resize: none;
  }
</style>
