// The reference implementation: a naive mex loop that shares no code with the page.

export function mex(values) {
  let candidate = 0;
  while (values.includes(candidate)) candidate++;
  return candidate;
}

/** Computes both strips and the marks of G(x,1) for the first `heapCount` heaps. */
export function computeReferenceStrips(moves, rule, heapCount) {
  const [g0, g1] = [[], []];
  const listOptionValues = (g, x) => moves.filter((s) => s <= x).map((s) => g[x - s]);
  const firstPass = rule === "movable" ? Math.min(...moves) : 1;
  for (let x = 0; x < heapCount + Math.max(...moves); x++) {
    g0.push(mex(listOptionValues(g0, x)));
    g1.push(mex(x >= firstPass ? [...listOptionValues(g1, x), g0[x]] : listOptionValues(g1, x)));
  }
  const heaps = [...Array(heapCount).keys()];
  return {
    g0: g0.slice(0, heapCount),
    g1: g1.slice(0, heapCount),
    mismatches: heaps.filter((x) => g1[x] !== mex(moves.map((s) => g1[x + s]))),
    passMatters: heaps.filter((x) => g1[x] !== mex(listOptionValues(g1, x))),
  };
}

/** Computes G(x,y,0) and G(x,y,1) of two heaps under the rule `nonempty`, indexed `[y][x]`. */
export function computeReferenceGrids(moves, size) {
  const [g0, g1] = [[], []];
  const listOptionValues = (g, x, y) => moves.flatMap((s) => [g[y][x - s], g[y - s]?.[x]]);
  for (let y = 0; y < size; y++) {
    [g0[y], g1[y]] = [[], []];
    for (let x = 0; x < size; x++) {
      g0[y][x] = mex(listOptionValues(g0, x, y));
      g1[y][x] = mex([...listOptionValues(g1, x, y), ...(x + y > 0 ? [g0[y][x]] : [])]);
    }
  }
  return { g0, g1 };
}

export const createPaperMoves = (n) => [2, 4 * n, 4 * n + 2];
