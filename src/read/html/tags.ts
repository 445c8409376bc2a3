export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const headings = words('h1 h2 h3 h4 h5 h6');

/** Elements that start a line of their own, and end an open paragraph. */
export const blocks = words(`
  address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav ol p pre search section summary
  table tbody td tfoot th thead tr ul xmp`);

export const voids = words(
  'area base basefont br col embed frame hr img input keygen link meta param source track wbr',
);
