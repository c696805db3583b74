schema: ../../../schema/schema.graphql
documents: operations.graphql
generates:
  generated/graphql.ts:
    plugins: [typescript-operations, typed-document-node]
    config:
      useTypeImports: true
      strictScalars: true
      scalars:
        Point: "[number, number]"
        Path: "[number, number][]"
        JsonObject: "Record<string, unknown>"
