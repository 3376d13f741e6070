/** @param {Scene} scene */
function showFacts({summary, entities}) {
    document.title = byId("scene-name").textContent = summary.name;
    byId("scene-facts").textContent = [
        counted(entities.length, "entity", "entities"),
        counted(summary.sections.length, "section", "sections"),
        counted(summary.types.length, "component type", "component types"),
        sizeText(summary.sizes.file) + (summary.compressed ? ", compressed" : ""),
    ].join(" · ");
}

function start() {
    const scene = new Scene();
    showFacts(scene);
    drawCharts(scene);

    // The address names the selected entity, so that it can be shared and the browser's history works.
    let selected = -1;
    /** @param {number} number */
    const select = (number) => {
        if (number < 0) return;
        selected = number;
        location.hash = scene.entities[number].id;
        inspector.show(number);
        tree.reveal(number);
        map.reveal(number);
    };
    const followAddress = () => {
        const number = scene.entities.findIndex((entity) => "#" + entity.id === location.hash);
        if (number !== selected) select(number);
    };
    const tree = new Tree(scene, select);
    const inspector = new Inspector(scene, select);
    const map = new SceneMap(scene, select);
    window.addEventListener("hashchange", followAddress);
    followAddress();

    const search = /** @type {HTMLInputElement} */ (byId("search"));
    search.addEventListener("input", () => {
        const matches = search.value ? scene.search(search.value) : null;
        byId("match-count").textContent = matches ? counted(matches.length, "match", "matches") : "";
        tree.showMatches(matches);
        map.showMatches(matches);
    });
}

start();
