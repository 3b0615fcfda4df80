var namespaceripple =
[
    [ "detail", "namespaceripple_1_1detail.html", "namespaceripple_1_1detail" ],
    [ "Buffer", "classripple_1_1Buffer.html", "classripple_1_1Buffer" ],
    [ "Filter", "classripple_1_1Filter.html", "classripple_1_1Filter" ],
    [ "Gain", "classripple_1_1Gain.html", "classripple_1_1Gain" ],
    [ "LowPassFilter", "classripple_1_1LowPassFilter.html", "classripple_1_1LowPassFilter" ],
    [ "MovingAverageFilter", "classripple_1_1MovingAverageFilter.html", "classripple_1_1MovingAverageFilter" ],
    [ "Pipeline", "classripple_1_1Pipeline.html", "classripple_1_1Pipeline" ],
    [ "Stage", "classripple_1_1Stage.html", "classripple_1_1Stage" ],
    [ "Block", "group__core.html#gaef4b7888a290036a9fb2d8a4d0322b2a", null ],
    [ "Hertz", "namespaceripple.html#aa934e1e3272bf38b2c6a41aeb6a1e06e", null ],
    [ "Sample", "namespaceripple.html#a0b9f74ec76ed6b5b6b066085d2e6ab38", null ],
    [ "Overflow", "group__stages.html#ga060a4a3d6ddebd0a7dd5ccd7517ad88c", [
      [ "Keep", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca02bce93bff905887ad2233110bf9c49e", null ],
      [ "Clip", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca6adac929b615be2e0d213eb9d1ad15ba", null ],
      [ "Fold", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca7b0da812abcd107490aeb0aa803c9cfe", null ]
    ] ],
    [ "limit", "namespaceripple.html#aa0ebf76c802aa2c1363b5c258afd3462", null ],
    [ "peak", "group__core.html#gaa770bc2190e55ba0891f518e7365b76c", null ],
    [ "peak< double >", "namespaceripple.html#a14d59b760c70b7f16eb1cd1e329a25b6", null ],
    [ "peak< float >", "namespaceripple.html#ac574aadfd51d701390bd64ce8fe5681a", null ],
    [ "peak< short >", "namespaceripple.html#a7edadb78ad08f308c04fd93a0a9209cf", null ],
    [ "rootMeanSquare", "group__core.html#ga56ecf2bb4199bc2cb1e263823ea77b4c", null ],
    [ "rootMeanSquare< double >", "namespaceripple.html#a73213a11b613f7a7a9dabcb2171b1350", null ],
    [ "rootMeanSquare< float >", "namespaceripple.html#a9d723a742393fe30b70421f0deb2ed6f", null ],
    [ "defaultRate", "namespaceripple.html#a5aa9bda239d8668882edbf798c6d4fb3", null ]
];