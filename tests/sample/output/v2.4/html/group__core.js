var group__core =
[
    [ "ripple::Buffer< T >", "classripple_1_1Buffer.html", [
      [ "Buffer", "classripple_1_1Buffer.html#a439b1b6a91cb11bb20ed91ed09aff34b", null ],
      [ "Buffer", "classripple_1_1Buffer.html#a4fc39d5bfcb99c523b74c0f8beeebaad", null ],
      [ "operator+=", "classripple_1_1Buffer.html#ae2460790ab64d81e1cb0ddf023b79e76", null ],
      [ "operator[]", "classripple_1_1Buffer.html#a3d1777f39971eb4e85fa8007725f247c", null ],
      [ "operator[]", "classripple_1_1Buffer.html#aac3d48c425e3ffa7073e5185e5d435c7", null ],
      [ "size", "classripple_1_1Buffer.html#a0eb7633893e0e9e8eaf441ceeb77c000", null ],
      [ "transform", "classripple_1_1Buffer.html#a034ce5017019647128940ff105b5f2a1", null ],
      [ "operator==", "classripple_1_1Buffer.html#a47ebbe1e1271743659f54a9b0492384a", null ],
      [ "samples_", "classripple_1_1Buffer.html#a4f1cf74872cb3697002f8ba495af0c34", null ]
    ] ],
    [ "ripple::Pipeline", "classripple_1_1Pipeline.html", [
      [ "Statistics", "structripple_1_1Pipeline_1_1Statistics.html", [
        [ "blocks", "structripple_1_1Pipeline_1_1Statistics.html#acc7898aef7e162b3fed4a4a7d480593b", null ],
        [ "loudest", "structripple_1_1Pipeline_1_1Statistics.html#a5c04cd051daed490b8735fad47fc209b", null ]
      ] ],
      [ "Pipeline", "classripple_1_1Pipeline.html#a52f27d0d6070216eb78e441566819f47", null ],
      [ "add", "classripple_1_1Pipeline.html#aa3e4f3eb03b5bb9a993f4f5fa6f45337", null ],
      [ "describe", "classripple_1_1Pipeline.html#a72a827df2aecbd869d313a3f6e71a664", null ],
      [ "execute", "classripple_1_1Pipeline.html#aed72bb7d0a6509fdca0bb36f1a183de0", null ],
      [ "rate", "classripple_1_1Pipeline.html#ac2b04a12809e68babf3e03100d56e8ca", null ],
      [ "record", "classripple_1_1Pipeline.html#a47772b76b3d2515b51447130f70d9e14", null ],
      [ "run", "classripple_1_1Pipeline.html#a1475df939e5022a399ab114a13508740", null ],
      [ "run", "classripple_1_1Pipeline.html#a3176b3d2a4f5aafe57fcfa06498de6a4", null ],
      [ "statistics", "classripple_1_1Pipeline.html#af10885f7480d26c20cc928103c6dd6eb", null ],
      [ "rate_", "classripple_1_1Pipeline.html#aa043584a4a14a686b18e3f3224024011", null ],
      [ "stages_", "classripple_1_1Pipeline.html#aac07990d88dd7d164a2b740ff498e6d8", null ],
      [ "statistics_", "classripple_1_1Pipeline.html#ab4f688773b6224e8dabe01541dd2b14c", null ]
    ] ],
    [ "ripple::Stage", "classripple_1_1Stage.html", [
      [ "~Stage", "classripple_1_1Stage.html#a63756940405034a863dea9bbf3a99d1d", null ],
      [ "name", "classripple_1_1Stage.html#a79e6e94bcb41fd601a1ce47dfa4c437a", null ],
      [ "process", "classripple_1_1Stage.html#ac3d8231b13a63b740508d5023f7b2ec4", null ],
      [ "rate", "classripple_1_1Stage.html#aca47930dbf11fe5135bd697343a2aa38", null ],
      [ "reset", "classripple_1_1Stage.html#af0b49e0b1f1c447033f4c4bbc736664a", null ],
      [ "Pipeline", "classripple_1_1Stage.html#af9f0f1adbd5baee7830839447205af8d", null ],
      [ "owner_", "classripple_1_1Stage.html#aa22e6383a2f199ab133c0b4f34c03c7d", null ]
    ] ],
    [ "ripple::Block", "group__core.html#gaef4b7888a290036a9fb2d8a4d0322b2a", null ],
    [ "ripple::peak", "group__core.html#gaa770bc2190e55ba0891f518e7365b76c", null ],
    [ "ripple::rootMeanSquare", "group__core.html#ga56ecf2bb4199bc2cb1e263823ea77b4c", null ]
];