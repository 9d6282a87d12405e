/** Each module as the function that the build makes of it. `index.html` declares this. */
declare const definitions: Record<string, () => Promise<object>>;
