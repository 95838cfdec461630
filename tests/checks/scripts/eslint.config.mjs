import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // tsc knows each environment's names
            eqeqeq: "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": ["error", { destructuring: "all" }],
            "max-lines-per-function": ["error", 80],
            // A level's text must never be read as markup or code.
            "no-eval": "error",
            "no-new-func": "error",
            "no-restricted-syntax": ["error", "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|srcdoc)$/]"],
        },
    },
];
