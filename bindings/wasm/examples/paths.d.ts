// Node can import boardgame.io only by these paths, for which it has no types.
declare module "boardgame.io/dist/cjs/*";
