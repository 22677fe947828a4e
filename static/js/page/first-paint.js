// A blocking script, so that the chosen theme is in place before anything is painted.
document.documentElement.dataset.theme = localStorage.getItem("tickloom.theme") ?? "system";
