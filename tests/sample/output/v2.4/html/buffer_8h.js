var buffer_8h =
[
    [ "Block", "buffer_8h.html#gaef4b7888a290036a9fb2d8a4d0322b2a", null ],
    [ "peak", "buffer_8h.html#gaa770bc2190e55ba0891f518e7365b76c", null ],
    [ "rootMeanSquare", "buffer_8h.html#ga56ecf2bb4199bc2cb1e263823ea77b4c", null ]
];