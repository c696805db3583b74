// What a scene must be in each version of Foundry.

/** Foundry's types brand their constants, so a plain number is looked up in its table. */
export declare function among<Table, const Value extends number>(
  table: Table,
  value: Value,
): [Extract<Table[keyof Table], Value>] extends [never] ? "no such constant" : Extract<Table[keyof Table], Value>;

type ScrollingText = foundry.data.fields.SchemaField.CreateData<
  foundry.data.regionBehaviors.DisplayScrollingTextRegionBehaviorType.Schema
>;
type Behaviour = Omit<RegionBehavior.CreateData, "system"> &
  (
    | { type: "displayScrollingText"; system: ScrollingText & { events: CONST.REGION_EVENTS[] } }
    // The package names this behaviour, and does not describe its data.
    | { type: "modifyMovementCost"; system: { difficulties: { walk: number } } }
  );
type Region = Omit<RegionDocument.CreateData, "behaviors"> & { behaviors: Behaviour[] };

export type Scene13 = Omit<Scene.CreateData, "regions"> & { regions: Region[] };

/** Version 14 moves the picture to a level. The package has no `Level` yet, so that much is written out here. */
type Level = {
  _id: string;
  name: string;
  elevation: RegionDocument.CreateData["elevation"];
  background: Scene.CreateData["background"];
};
export type Scene14 = Omit<Scene13, "background"> & { levels: Level[]; initialLevel: string };
