<!-- A drop-down over a few short values. -->
<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    value: T;
    options: readonly T[];
    text?: (option: T) => string;
    wide?: boolean;
    onchoose: (value: T) => void;
  }

  let { label, value, options, text = (option) => option, wide = false, onchoose }: Props = $props();
</script>

<select
  class={{ grow: wide }}
  aria-label={label}
  title={label}
  {value}
  onchange={(event) => onchoose(options[event.currentTarget.selectedIndex] ?? value)}
>
  {#each options as option (option)}<option value={option}>{text(option)}</option>{/each}
</select>
