var buffer_8cpp =
[
    [ "peak", "buffer_8cpp.html#gaa770bc2190e55ba0891f518e7365b76c", null ],
    [ "peak< double >", "buffer_8cpp.html#a14d59b760c70b7f16eb1cd1e329a25b6", null ],
    [ "peak< float >", "buffer_8cpp.html#ac574aadfd51d701390bd64ce8fe5681a", null ],
    [ "peak< short >", "buffer_8cpp.html#a7edadb78ad08f308c04fd93a0a9209cf", null ],
    [ "rootMeanSquare", "buffer_8cpp.html#ga56ecf2bb4199bc2cb1e263823ea77b4c", null ],
    [ "rootMeanSquare< double >", "buffer_8cpp.html#a73213a11b613f7a7a9dabcb2171b1350", null ],
    [ "rootMeanSquare< float >", "buffer_8cpp.html#a9d723a742393fe30b70421f0deb2ed6f", null ]
];