<!-- A place in the code at the end of a row. Where room is short, the folders give way first. -->
<script lang="ts">
  import { baseName, visible } from '../../shared/text';

  let { file, line }: { file: string; line: number | null } = $props();
  const name = $derived(baseName(file));
</script>

<span class="muted small where" title={visible(file)}>
  <span class="clip folder">{visible(file.slice(0, -name.length))}</span>
  <span class="clip name">{visible(name)}{line ? `:${line}` : ''}</span>
</span>

<style>
  .where {
    display: flex;
    flex: 1 0 0;
    justify-content: flex-end;
    min-width: min(130px, 30%);
    padding-left: 6px;
  }

  .name {
    flex: none;
    max-width: 100%;
  }
</style>
