import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

// Run from the repository's root, so that it covers tests/ too.
export default ts.config(
  { ignores: ['ui/dist', 'ui/bindings', 'tests/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type check knows about generics and DOM types; this rule does not.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['ui/src/**/*.ts', 'ui/src/**/*.svelte'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
