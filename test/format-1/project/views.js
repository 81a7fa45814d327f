planet.views;                // the names that this world can show
planet.view = 'cause.rivers';
planet.legend;               // what its colours mean
await planet.whenLoaded();   // some views fetch and evaluate the field
planet.exaggeration = 10;    // multiplies the displacement, with or without a view
planet.view = null;
