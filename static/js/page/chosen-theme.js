// Puts the chosen theme in place. A page runs this as soon as it arrives, and paints nothing before that.
document.documentElement.dataset.theme = localStorage.getItem("tickloom.theme") ?? "system";
