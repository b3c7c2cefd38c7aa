// Lets any script ask for the page to be rendered, without knowing who renders it.
const listeners = { whole: () => {}, details: () => {} };

/** @param {typeof listeners} given */
export const onChange = (given) => void Object.assign(listeners, given);

/** Save the state and render it. */
export const update = () => listeners.whole();

/** Render only what changes with the pointer and with the engine's lines. */
export const updateDetails = () => listeners.details();
