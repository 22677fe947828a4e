// A browser may deny a page its storage, as in a sandboxed frame. The game then meets storage that is empty and full.
try {
  localStorage.length;
} catch {
  const denied = () => {
    throw new DOMException("this page may not store anything", "SecurityError");
  };
  Object.defineProperty(globalThis, "localStorage", {
    value: { length: 0, key: () => null, getItem: () => null, setItem: denied, removeItem: () => {} },
  });
}

export {};
