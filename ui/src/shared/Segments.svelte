<!-- One choice among a few, all in view. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: [value: T, label: string][];
    value: T | null | undefined;
    onchoose: (value: T) => void;
  }

  let { label, options, value, onchoose }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, text] (text)}
    <button type="button" aria-pressed={option === value} onclick={() => onchoose(option)}>{text}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
  }

  button {
    min-height: 24px;
    padding: 0 8px;
    font-size: 12px;
  }

  button:not(:first-child) {
    margin-left: -1px;
    border-start-start-radius: 0;
    border-end-start-radius: 0;
  }

  button:not(:last-child) {
    border-start-end-radius: 0;
    border-end-end-radius: 0;
  }

  [aria-pressed='true'] {
    position: relative;
    font-weight: 600;
  }
</style>
