import js from "@eslint/js";
import globals from "globals";

const STATIC = "service/tabletopo/api/static";
const VENDORED = ["GraphiQL", "React", "ReactDOM", "SwaggerUIBundle", "graphqlWs"];

export default [
  { ignores: [".*/", "**/dist/", "**/generated/", `${STATIC}/vendor/`] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: [`${STATIC}/**`], languageOptions: { globals: globals.node } },
  {
    files: [`${STATIC}/**/*.js`],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(VENDORED.map((name) => [name, "readonly"])) },
    },
  },
];
