var structripple_1_1detail_1_1NonCopyable =
[
    [ "NonCopyable", "structripple_1_1detail_1_1NonCopyable.html#a43a4ccbc1273465aa2427ce6e622bfea", null ],
    [ "NonCopyable", "structripple_1_1detail_1_1NonCopyable.html#a6d93a2422ba41919bf351f6d78b5342c", null ]
];