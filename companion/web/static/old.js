// Runs only in a browser that has no modules, and so can run none of the page.
document.getElementById("title").textContent = "This browser is too old to show the table. The Log link still works.";
