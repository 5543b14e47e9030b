// Numbers as the playground writes them.

const FIGURE = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** @param {number} value */
export const figure = (value) => FIGURE.format(value);

/**
 * What is not certain never reads as 100%.
 * @param {number} share
 */
export const percent = (share) => (share > 0.9999 && share < 1 - 1e-12 ? ">99.99%" : `${figure(share * 100)}%`);
