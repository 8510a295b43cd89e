// Adds "Mend edges" to Tiled's Map menu. Paint water, walls or grass with any tile of their
// tilesets, and this swaps each tile for the one that fits its place and its neighbours.

// The neighbours of a cell, in the order of the bits in a tile's `joins` property.
const SQUARE = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
const EVEN_ROW = [[1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1]];
const ODD_ROW = [[1, 0], [1, 1], [0, 1], [-1, 0], [0, -1], [1, -1]];

function joinsAt(map, layer, x, y) {
    const hexes = map.orientation === TileMap.Hexagonal;
    const own = layer.tileAt(x, y).tileset.name;
    const joined = (hexes ? (y % 2 ? ODD_ROW : EVEN_ROW) : SQUARE).map(([dx, dy]) => {
        const beyond = x + dx < 0 || y + dy < 0 || x + dx >= map.width || y + dy >= map.height;
        const tile = beyond ? null : layer.tileAt(x + dx, y + dy);
        return beyond || (tile !== null && tile.tileset.name === own);
    });
    // A square joins a diagonal neighbour only if it also joins the two cells between them.
    const counts = (side) => hexes || side < 4 || (joined[side - 4] && joined[(side - 3) % 4]);
    return joined.reduce((bits, yes, side) => (yes && counts(side) ? bits | (1 << side) : bits), 0);
}

function fittingTile(map, layer, x, y) {
    const tile = layer.tileAt(x, y);
    const block = tile.tileset.property("block");
    if (block) return tile.tileset.tile((y % block) * block + (x % block));
    if (tile.property("joins") === undefined) return tile;
    const joins = joinsAt(map, layer, x, y);
    const choices = tile.tileset.tiles.filter((other) => other.property("joins") === joins);
    return choices[(x * 3 + y * 5) % choices.length];
}

function mend(map, group) {
    for (let index = 0; index < group.layerCount; index++) {
        const layer = group.layerAt(index);
        if (layer.isGroupLayer) mend(map, layer);
        if (!layer.isTileLayer) continue;
        const edit = layer.edit();
        for (let y = 0; y < map.height; y++) {
            for (let x = 0; x < map.width; x++) {
                const tile = layer.tileAt(x, y);
                const fitting = tile && fittingTile(map, layer, x, y);
                if (fitting && fitting.id !== tile.id) edit.setTile(x, y, fitting);
            }
        }
        edit.apply();
    }
}

const action = tiled.registerAction("SkirmishMendEdges", () => {
    const map = tiled.activeAsset;
    if (map && map.isTileMap) map.macro("Mend edges", () => mend(map, map));
});
action.text = "Mend edges";
action.shortcut = "F7";
tiled.extendMenu("Map", [{ action: "SkirmishMendEdges" }]);
